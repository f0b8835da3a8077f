<?xml version="1.0" encoding="utf-8"?>
<Behavior Version="5" NoError="true">
  <Node Class="Behaviac.Design.Nodes.Behavior" AgentType="Traveller" Domains="" Enable="true" HasOwnPrefabData="false" Id="-1" PrefabName="" PrefabNodeId="-1" TidyExits="true">
    <Comment Background="NoColor" Text="" />
    <DescriptorRefs value="0:" />
    <Connector Identifier="GenericChildren">
      <Node Class="PluginBehaviac.Nodes.Task" Enable="true" HasOwnPrefabData="false" Id="0" PrefabName="" PrefabNodeId="-1" Prototype="Self.Traveller::Travel()">
        <Comment Background="Violet" Text="Takes the first Method that can be planned to its end" />
        <Connector Identifier="GenericChildren">
          <Node Class="PluginBehaviac.Nodes.Method" Enable="true" HasOwnPrefabData="false" Id="1" PrefabName="" PrefabNodeId="-1">
            <Comment Background="Green" Text="Near enough to walk" />
            <Attachment Class="PluginBehaviac.Events.Precondition" BinaryOperator="And" Enable="true" Id="2" Operator="LessEqual" Opl="int Self.Traveller::distance" Opr1="&quot;&quot;" Opr2="const int 2" Phase="Enter" PrefabAttachmentId="-1" />
            <Connector Identifier="Tasks">
              <Node Class="PluginBehaviac.Nodes.Action" Enable="true" HasOwnPrefabData="false" Id="3" Method="Self.Traveller::Walk(int Self.Traveller::distance)" PrefabName="" PrefabNodeId="-1" ResultFunctor="&quot;&quot;" ResultOption="BT_INVALID">
                <Comment Background="NoColor" Text="" />
              </Node>
            </Connector>
          </Node>
          <Node Class="PluginBehaviac.Nodes.Method" Enable="true" HasOwnPrefabData="false" Id="4" PrefabName="" PrefabNodeId="-1">
            <Comment Background="Blue" Text="By coach" />
            <Connector Identifier="Tasks">
              <Node Class="Behaviac.Design.Nodes.ReferencedBehavior" Enable="true" HasOwnPrefabData="false" Id="5" PrefabName="" PrefabNodeId="-1" ReferenceBehavior="const string &quot;traveller/by_coach&quot;" Task="Self.Traveller::GoByCoach(int Self.Traveller::distance)">
                <Comment Background="NoColor" Text="" />
              </Node>
            </Connector>
          </Node>
          <Node Class="PluginBehaviac.Nodes.Method" Enable="true" HasOwnPrefabData="false" Id="6" PrefabName="" PrefabNodeId="-1">
            <Comment Background="Blue" Text="To the bank, then by coach" />
            <Connector Identifier="Tasks">
              <Node Class="PluginBehaviac.Nodes.Sequence" Enable="true" HasOwnPrefabData="false" Id="7" PrefabName="" PrefabNodeId="-1">
                <Comment Background="NoColor" Text="" />
                <Connector Identifier="GenericChildren">
                  <Node Class="PluginBehaviac.Nodes.Action" Enable="true" HasOwnPrefabData="false" Id="8" Method="Self.Traveller::Withdraw(20)" PrefabName="" PrefabNodeId="-1" ResultFunctor="&quot;&quot;" ResultOption="BT_INVALID">
                    <Comment Background="NoColor" Text="The planner foresees these effects" />
                    <Attachment Class="PluginBehaviac.Events.Precondition" BinaryOperator="And" Enable="true" Id="9" Operator="GreaterEqual" Opl="int Self.Traveller::savings" Opr1="&quot;&quot;" Opr2="const int 20" Phase="Enter" PrefabAttachmentId="-1" />
                    <Attachment Class="PluginBehaviac.Events.Effector" Enable="true" Id="10" Operator="Sub" Opl="int Self.Traveller::savings" Opr1="int Self.Traveller::savings" Opr2="const int 20" Phase="Success" PrefabAttachmentId="-1" />
                    <Attachment Class="PluginBehaviac.Events.Effector" Enable="true" Id="11" Operator="Add" Opl="int Self.Traveller::cash" Opr1="int Self.Traveller::cash" Opr2="const int 20" Phase="Success" PrefabAttachmentId="-1" />
                  </Node>
                  <Node Class="Behaviac.Design.Nodes.ReferencedBehavior" Enable="true" HasOwnPrefabData="false" Id="12" PrefabName="" PrefabNodeId="-1" ReferenceBehavior="const string &quot;traveller/by_coach&quot;" Task="Self.Traveller::GoByCoach(int Self.Traveller::distance)">
                    <Comment Background="NoColor" Text="" />
                  </Node>
                </Connector>
              </Node>
            </Connector>
          </Node>
          <Node Class="PluginBehaviac.Nodes.Method" Enable="true" HasOwnPrefabData="false" Id="13" PrefabName="" PrefabNodeId="-1">
            <Comment Background="Gray" Text="Nothing else works" />
            <Connector Identifier="Tasks">
              <Node Class="PluginBehaviac.Nodes.Action" Enable="true" HasOwnPrefabData="false" Id="14" Method="Self.Traveller::StayHome()" PrefabName="" PrefabNodeId="-1" ResultFunctor="&quot;&quot;" ResultOption="BT_INVALID">
                <Comment Background="NoColor" Text="" />
              </Node>
            </Connector>
          </Node>
        </Connector>
      </Node>
    </Connector>
  </Node>
</Behavior>