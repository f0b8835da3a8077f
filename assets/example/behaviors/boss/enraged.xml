<?xml version="1.0" encoding="utf-8"?>
<Behavior Version="5" NoError="true">
  <Node Class="Behaviac.Design.Nodes.Behavior" AgentType="Boss" Blackboard="Combat" Domains="" Enable="true" HasOwnPrefabData="false" Id="-1" PrefabName="" PrefabNodeId="-1" TidyExits="true">
    <Comment Background="NoColor" Text="" />
    <DescriptorRefs value="0:" />
    <Connector Identifier="GenericChildren">
      <Node Class="PluginBehaviac.Nodes.Selector" Enable="true" HasOwnPrefabData="false" Id="0" PrefabName="" PrefabNodeId="-1">
        <Comment Background="NoColor" Text="" />
        <Connector Identifier="GenericChildren">
          <Node Class="Espalier.CustomTask" Data="const string &quot;bats&quot;" Enable="true" HasOwnPrefabData="false" Id="1" PrefabName="" PrefabNodeId="-1" TaskName="Summon">
            <Comment Background="Red" Text="Shares the stomp's timer, and cuts in when ready" />
            <Attachment Class="Espalier.CooldownGuard" Enable="true" Id="2" ObserverAborts="LowerPriority" PrefabAttachmentId="-1" Tag="special" Time="const float 5000" />
          </Node>
          <Node Class="PluginBehaviac.Nodes.Sequence" Enable="true" HasOwnPrefabData="false" Id="3" PrefabName="" PrefabNodeId="-1">
            <Comment Background="Orange" Text="Has a timer of its own" />
            <Attachment Class="Espalier.CooldownGuard" Enable="true" Id="4" ObserverAborts="None" PrefabAttachmentId="-1" Tag="" Time="const float 3000" />
            <Connector Identifier="GenericChildren">
              <Node Class="Espalier.RotateTo" Enable="true" HasOwnPrefabData="false" Id="5" Precision="const float 10" PrefabName="" PrefabNodeId="-1" Target="espalier::Object @Key.Combat::target">
                <Comment Background="NoColor" Text="" />
              </Node>
              <Node Class="Espalier.PlayAnimation" Animation="const string &quot;throw_rock&quot;" Enable="true" HasOwnPrefabData="false" Id="6" Looping="false" PrefabName="" PrefabNodeId="-1">
                <Comment Background="NoColor" Text="" />
              </Node>
            </Connector>
          </Node>
          <Node Class="PluginBehaviac.Nodes.Sequence" Enable="true" HasOwnPrefabData="false" Id="7" PrefabName="" PrefabNodeId="-1">
            <Comment Background="Blue" Text="Now mostly bites, with no pause" />
            <Connector Identifier="GenericChildren">
              <Node Class="Espalier.MoveTo" Enable="true" HasOwnPrefabData="false" Id="8" PrefabName="" PrefabNodeId="-1" Radius="const float 2" Target="espalier::Object @Key.Combat::target" Timeout="const float 0">
                <Comment Background="NoColor" Text="" />
              </Node>
              <Node Class="PluginBehaviac.Nodes.SelectorProbability" Enable="true" HasOwnPrefabData="false" Id="9" PrefabName="" PrefabNodeId="-1" RandomGenerator="&quot;&quot;">
                <Comment Background="NoColor" Text="" />
                <Connector Identifier="GenericChildren">
                  <Node Class="PluginBehaviac.Nodes.DecoratorWeight" DecorateWhenChildEnds="false" Enable="true" HasOwnPrefabData="false" Id="10" PrefabName="" PrefabNodeId="-1" Weight="const int 1">
                    <Comment Background="NoColor" Text="" />
                    <Connector Identifier="GenericChildren">
                      <Node Class="Espalier.PlayAnimation" Animation="const string &quot;swipe&quot;" Enable="true" HasOwnPrefabData="false" Id="11" Looping="false" PrefabName="" PrefabNodeId="-1">
                        <Comment Background="NoColor" Text="" />
                      </Node>
                    </Connector>
                  </Node>
                  <Node Class="PluginBehaviac.Nodes.DecoratorWeight" DecorateWhenChildEnds="false" Enable="true" HasOwnPrefabData="false" Id="12" PrefabName="" PrefabNodeId="-1" Weight="const int 2">
                    <Comment Background="NoColor" Text="" />
                    <Connector Identifier="GenericChildren">
                      <Node Class="Espalier.PlayAnimation" Animation="const string &quot;bite&quot;" Enable="true" HasOwnPrefabData="false" Id="13" Looping="false" PrefabName="" PrefabNodeId="-1">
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
    </Connector>
  </Node>
</Behavior>