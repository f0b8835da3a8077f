<?xml version="1.0" encoding="utf-8"?>
<Behavior Version="5" NoError="true">
  <Node Class="Behaviac.Design.Nodes.Behavior" AgentType="Dog" Blackboard="Yard" Domains="" Enable="true" HasOwnPrefabData="false" Id="-1" PrefabName="" PrefabNodeId="-1" TidyExits="true">
    <Comment Background="NoColor" Text="" />
    <DescriptorRefs value="0:" />
    <Connector Identifier="GenericChildren">
      <Node Class="PluginBehaviac.Nodes.Selector" Enable="true" HasOwnPrefabData="false" Id="0" PrefabName="" PrefabNodeId="-1">
        <Comment Background="NoColor" Text="This tree decides; the queue acts" />
        <Connector Identifier="GenericChildren">
          <Node Class="Espalier.QueueAction" Enable="true" HasOwnPrefabData="false" Id="1" Method="Self.Dog::Bark()" PrefabName="" PrefabNodeId="-1" Priority="const int 2">
            <Comment Background="Red" Text="Priority 2 beats even an order, which has 1" />
            <Attachment Class="Espalier.BlackboardGuard" Enable="true" Id="2" Notify="OnResultChange" ObserverAborts="None" Operator="IsSet" Opl="espalier::Object @Key.Yard::stranger" Opr2="&quot;&quot;" PrefabAttachmentId="-1" />
          </Node>
          <Node Class="Espalier.IsQueued" Command="" Enable="true" HasOwnPrefabData="false" Id="3" PrefabName="" PrefabNodeId="-1">
            <Comment Background="NoColor" Text="Busy: nothing to decide" />
          </Node>
          <Node Class="Espalier.UtilitySelector" Enable="true" HasOwnPrefabData="false" Hold="false" Id="4" PrefabName="" PrefabNodeId="-1">
            <Comment Background="Green" Text="The strongest whim, at priority 0" />
            <Connector Identifier="GenericChildren">
              <Node Class="Espalier.DecoratorUtility" Enable="true" HasOwnPrefabData="false" Id="5" PrefabName="" PrefabNodeId="-1" Score="float Self.Dog::hunger">
                <Comment Background="NoColor" Text="" />
                <Connector Identifier="GenericChildren">
                  <Node Class="Espalier.QueueAction" Enable="true" HasOwnPrefabData="false" Id="6" Method="Self.Dog::Eat()" PrefabName="" PrefabNodeId="-1" Priority="const int 0">
                    <Comment Background="NoColor" Text="" />
                  </Node>
                </Connector>
              </Node>
              <Node Class="Espalier.DecoratorUtility" Enable="true" HasOwnPrefabData="false" Id="7" PrefabName="" PrefabNodeId="-1" Score="float Self.Dog::tiredness">
                <Comment Background="NoColor" Text="" />
                <Connector Identifier="GenericChildren">
                  <Node Class="Espalier.QueueAction" Enable="true" HasOwnPrefabData="false" Id="8" Method="Self.Dog::Nap()" PrefabName="" PrefabNodeId="-1" Priority="const int 0">
                    <Comment Background="NoColor" Text="" />
                  </Node>
                </Connector>
              </Node>
              <Node Class="Espalier.DecoratorUtility" Enable="true" HasOwnPrefabData="false" Id="9" PrefabName="" PrefabNodeId="-1" Score="const float 40">
                <Comment Background="NoColor" Text="" />
                <Connector Identifier="GenericChildren">
                  <Node Class="Espalier.QueueAction" Enable="true" HasOwnPrefabData="false" Id="10" Method="Self.Dog::Sniff()" PrefabName="" PrefabNodeId="-1" Priority="const int 0">
                    <Comment Background="NoColor" Text="" />
                  </Node>
                </Connector>
              </Node>
            </Connector>
          </Node>
        </Connector>
      </Node>
    </Connector>
  </Node>
</Behavior>